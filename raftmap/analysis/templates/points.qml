<!DOCTYPE qgis>
<qgis version="3.22.0" styleCategories="Symbology|Fields|Forms">
  {# The categories are text: QGIS hands a filter on them to the file, and in SQLite '0' is not 0. #}
  <renderer-v2 type="categorizedSymbol" attr="if(coalesce(&quot;label&quot;, '') = '', 'to label', 'labelled')">
    <categories>
      <category value="to label" label="to label" symbol="0" render="true"/>
      <category value="labelled" label="labelled" symbol="1" render="true"/>
    </categories>
    <symbols>
      {% for colour in ["255,60,60", "60,230,120"] %}
      {# A ring leaves the pixel that is to be judged in view. #}
      <symbol type="marker" name="{{ loop.index0 }}" alpha="1">
        <layer class="SimpleMarker" enabled="1">
          <Option type="Map">
            <Option type="QString" name="name" value="circle"/>
            <Option type="QString" name="size" value="3"/>
            <Option type="QString" name="color" value="0,0,0,0"/>
            <Option type="QString" name="outline_color" value="{{ colour }},255"/>
            <Option type="QString" name="outline_width" value="0.4"/>
          </Option>
        </layer>
      </symbol>
      {% endfor %}
    </symbols>
  </renderer-v2>
  <fieldConfiguration>
    <field name="label">
      <editWidget type="ValueMap">
        <config>
          <Option type="Map">
            <Option type="List" name="map">
              <Option type="Map"><Option type="QString" name="(not labelled)" value=""/></Option>
              {% for name in names + ["cannot tell"] %}
              <Option type="Map"><Option type="QString" name="{{ name }}" value="{{ name }}"/></Option>
              {% endfor %}
            </Option>
          </Option>
        </config>
      </editWidget>
    </field>
  </fieldConfiguration>
  <editable>
    <field name="point" editable="0"/>
    <field name="design" editable="0"/>
    <field name="pixel" editable="0"/>
  </editable>
</qgis>
